name: Run the full matrix

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  matrix:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu has Chromium only as a snap.
    container: python:3.11-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: >-
          apt-get update && apt-get install --yes --no-install-recommends
          chromium firefox-esr webkit2gtk-driver xvfb locales
      # Debian 12 has no geckodriver.
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: gecko
          create-args: --channel conda-forge geckodriver
          micromamba-root-path: /opt/micromamba
          init-shell: none
      - run: ln -s /opt/micromamba/envs/gecko/bin/geckodriver /usr/local/bin/
      - run: python -m pip install "nox[uv]"
      - run: nox --sessions matrix oldest
        env:
          # Firefox will not start as root in a home that is another user's.
          HOME: /root
