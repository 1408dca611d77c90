"""The page in WebKit, driven by real taps. Playwright cannot drive the system's WebKit."""

from base64 import b64encode

_HELPERS = """
const until = async (find) => {
  for (const end = Date.now() + 180_000; Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 50))) {
    const found = find();
    if (found) return found;
  }
  throw new Error(`Waited for ${JSON.stringify(given).slice(0, 200)} in: ${document.body.innerText}`);
};
const words = (element) => (element.ariaLabel ?? element.innerText).replace(/\\s+/g, " ").trim();
"""
_NOTE_ERRORS = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
addEventListener("securitypolicyviolation", ({ blockedURI }) => errors.push(`Blocked: ${blockedURI}`));
"""
_AIM = """
const scope = () => [...document.querySelectorAll(given.within ?? "body, dialog")].at(-1);
const named = (each) => !each.disabled && new RegExp(`^(${given.name})$`).test(words(each));
let before = null;
const spot = await until(() => {
  const control = [...(scope()?.querySelectorAll("a, button, label") ?? [])].find(named);
  if (!control || document.querySelector("[aria-busy=true]")) return null;
  control.scrollIntoView({ block: "center" });
  const { left, top, width, height } = control.getBoundingClientRect();
  const middle = [left + width / 2, top + height / 2];
  // Not while a dialog is still rising, nor while the guard against double taps lets taps pass through.
  const still = String(middle) === before;
  before = String(middle);
  return still && control.contains(document.elementFromPoint(...middle)) && middle;
});
window.tapped = false;
addEventListener("click", () => (window.tapped = true), { once: true, capture: true });
return spot;
"""
_POINT_CAMERA = """
const bytes = Uint8Array.from(atob(given.picture), (letter) => letter.charCodeAt(0));
const picture = await createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
const draw = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
  if (!(source instanceof HTMLVideoElement)) return draw.call(this, source, ...place);
  Object.assign(this.canvas, { width: picture.width, height: picture.height });
  draw.call(this, picture, 0, 0);
};
"""


class WebKitPhone:
    def __init__(self, browser, url):
        self._browser = browser
        self._earlier_errors = []
        browser.open(url)
        self.run(_NOTE_ERRORS)

    def run(self, script, **given):
        return self._browser.run(_HELPERS + script, **given)

    def reload(self):
        self._earlier_errors = self.errors()
        address = self.run("return location.href")
        self._browser.open("about:blank")
        self._browser.open(address)
        self.run(_NOTE_ERRORS)

    def errors(self):
        return self._earlier_errors + self.run("return errors")

    def tap(self, name, within=None, file=None):
        """`name` is a pattern for all the words of a control, and `within` a selector."""
        self._browser.tap(*self.run(_AIM, name=name, within=within), file)
        self.run("await until(() => tapped)", tapping=name)

    def sees(self, text):
        self.run("await until(() => words(document.body).includes(given.text))", text=text)

    def shows_totals(self, *totals):
        shown = "[...document.querySelectorAll('.scoreboard .total')].map(words)"
        self.run(f"await until(() => String({shown}) === String(given.totals))", totals=totals)

    def point_camera_at(self, jpeg):
        """WebKit's own mock camera shows only a test card, so from now on this picture takes each frame's place."""
        self.run(_POINT_CAMERA, picture=b64encode(jpeg).decode())
