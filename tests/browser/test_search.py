import pytest

#: Where each query should lead.
BEST = {
    "R squared": "chapters/07-",
    "r-squared": "chapters/07-",
    "R²": "chapters/07-",
    "R2": "chapters/07-",
    "hat matrix": "chapters/11-",
    "multicollinearity": "chapters/08-",
    "multicolinearity": "chapters/08-",
    "read_table": "reference/tables",
}


@pytest.mark.parametrize("origin", ["http", "file"])
def test_the_first_result_is_where_the_idea_is_explained(open_page, origin):
    page = open_page("search.html", origin=origin)
    first = page.locator("#search-results a").first
    for query, best in BEST.items():
        page.get_by_role("searchbox").fill("")
        first.wait_for(state="detached")
        page.get_by_role("searchbox").fill(query)
        assert first.get_attribute("href").startswith(best), query
    first.click()
    assert best in page.url
    page.go_back()
    assert first.get_attribute("href").startswith(best)


def test_a_query_stays_text_and_no_result_is_said(open_page):
    page = open_page("search.html?q=<img src=x>zzzz")
    assert page.get_by_role("searchbox").input_value() == "<img src=x>zzzz"
    assert (
        page.get_by_role("status")
        .inner_text()
        .startswith("No place has all those words.")
    )
    assert page.locator("main img").count() == 0
