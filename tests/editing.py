"""Use "Edit and run" as a reader does. The benchmarks use this too."""

import base64
import zlib

#: In milliseconds. Python takes a while to start on a busy machine.
PATIENCE = 120_000

_PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def link(code, name="plot_projection"):
    """Make a link's fragment as the help page says to."""
    packed = base64.urlsafe_b64encode(zlib.compress(code.encode()))
    return f"#edit=1.{name}.{packed.decode().rstrip('=')}"


class Editor:
    def __init__(self, page, name=None):
        """Open the editor of a script or a cell, or take the one that is opening."""
        page.set_default_timeout(PATIENCE)
        self.page, self.root = page, page.locator(".editor")
        if name:
            page.press(f"[data-edit={name}]", "Enter")
            self.root = page.locator(f".editing:has([data-edit={name}]) .editor")
        self.box = self.root.get_by_role("textbox", name="Python code")
        self.figure = self.root.frame_locator("iframe").locator("main")
        self.box.wait_for()

    def press(self, button):
        # A click just after a scroll may go to a frame that was there before it.
        self.root.get_by_role("button", name=button, exact=True).press("Enter")

    def type(self, code):
        self.box.press("ControlOrMeta+a")
        self.box.evaluate(_PASTE, code)

    def run(self, code=None):
        """Run the code, or other code, and give what it printed."""
        if code is not None:
            self.type(code)
        self.box.press("Control+Enter")
        return self.finish()

    def finish(self):
        self.root.and_(self.page.locator("[data-state=done]")).wait_for()
        return self.text(".printed")

    def settle(self):
        """Wait until the figure has its last layout, and the frame that it wants."""
        self.figure.locator(":scope:not([aria-busy]) > [data-settled=true]").wait_for()

    def step(self, key, control=0):
        self.figure.locator(".control").nth(control).locator("input").first.press(key)
        self.settle()

    def text(self, selector):
        return self.root.locator(selector).text_content()

    def says(self, words):
        self.root.locator(".doing, .fault").filter(has_text=words).first.wait_for()

    def save(self, kind):
        with self.page.expect_download() as download:
            self.press(kind)
        return download.value.path().read_bytes()

    @property
    def code(self):
        return self.save("Script").decode()

    def share(self):
        self.press("Share")
        self.says("link")
        return self.root.get_by_label("The link to this code").input_value()
