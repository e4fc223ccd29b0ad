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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: apt-get update && apt-get install --yes --no-install-recommends chromium
      - run: python -m pip install "nox[uv]"
      - run: nox --sessions matrix handout
