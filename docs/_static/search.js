// The search page. MiniSearch ranks the places that the build listed in places.js.

/** @typedef {Record<"url" | "title" | "where" | "terms" | "text", string>} Place */

(() => {
  const { MiniSearch, PLACES } =
    /** @type {{MiniSearch: typeof import("minisearch").default, PLACES: Place[]}} */
    (/** @type {unknown} */ (globalThis));
  const SHOWN = 30;

  /**
   * Split text into words, so that R², R^2, R2 and R-squared are all "r squared".
   * @param {string} text
   */
  const words = (text) =>
    text.toLowerCase().replace(/²|\^2|(?<=\br)2\b/g, " squared")
      .match(/[\p{L}\p{N}]+/gu) ?? [];

  const index = new MiniSearch({
    fields: ["terms", "title", "text"],
    tokenize: words,
    processTerm: (word) => word.replace(/(?<=...)s$/, ""),
    searchOptions: {
      boost: { terms: 6, title: 3 },
      combineWith: "AND",
      prefix: (word) => word.length > 2,
      fuzzy: (word) => word.length > 5 && 0.15,
    },
  });
  index.addAll(PLACES.map((place, id) => ({ ...place, id })));

  /**
   * Find places, with those indexed under exactly this phrase first.
   * @param {string} query
   */
  function search(query) {
    const phrase = words(query).join();
    /** @param {number} id */
    const boostDocument = (id) =>
      PLACES[id].terms.split(";").some((term) => words(term).join() === phrase)
        ? 100
        : 1;
    return index.search(query, { boostDocument });
  }

  /**
   * @param {string} tag
   * @param {...(string | Node)} children
   */
  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /**
   * Quote the text from just before the first word found, marking each one.
   * @param {string} text
   * @param {string[]} found
   */
  function excerpt(text, found) {
    const parts = text.split(/(\s+)/);
    /** @param {string} part */
    const isFound = (part) =>
      words(part).some((w) =>
        found.includes(w) || found.includes(w.slice(0, -1))
      );
    const start = Math.max(parts.findIndex(isFound) - 16, 0), end = start + 55;
    return element(
      "p",
      start ? "… " : "",
      ...parts.slice(start, end).map((p) =>
        isFound(p) ? element("mark", p) : p
      ),
      end < parts.length ? " …" : "",
    );
  }

  const input =
    /** @type {HTMLInputElement} */ (document.querySelector("[name=q]"));
  const [status, list] = document.querySelectorAll("#search-results > *");

  function show() {
    const results = search(input.value);
    list.replaceChildren(
      ...results.slice(0, SHOWN).map(({ id, terms }) => {
        const { url, title, where, text } = PLACES[id];
        const link = Object.assign(element("a", title), { href: url });
        return element(
          "li",
          link,
          " ",
          element("small", where),
          excerpt(text, terms),
        );
      }),
    );
    const count = results.length;
    const found = count > SHOWN
      ? `The best ${SHOWN} of ${count} places.`
      : `Found in ${count} ${count === 1 ? "place" : "places"}.`;
    status.textContent = count
      ? found
      : input.value && "Nothing has all those words.";
  }

  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", () => {
    // So that Back returns to these results.
    history.replaceState(
      null,
      "",
      `?${new URLSearchParams({ q: input.value })}`,
    );
    show();
  });
  show();
})();
