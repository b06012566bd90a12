"""Things that go wrong between a page and its server."""

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
HOLD_REQUESTS = """part => {
  const send = fetch;
  const released = new Promise((resolve) => (window.releaseRequests = resolve));
  window.fetch = async (url, options) => {
    const aborted = new Promise((resolve) => options?.signal?.addEventListener("abort", resolve));
    if (String(url).includes(part)) await Promise.race([released, aborted]);
    return send(url, options);
  };
}"""


def set_hidden(page, hidden):
    """Makes the page take itself for a tab in the background, or in view again."""
    page.evaluate(SET_HIDDEN, hidden)


def lose_response(route):
    """Lets the request reach the server, and drops its response."""
    route.fetch()
    route.abort()


def lose_next_response(page, url):
    page.route(url, lose_response, times=1)


def hold_requests(page, part):
    """Holds requests with that part in their address, until they time out or `release_requests` is called."""
    page.evaluate(HOLD_REQUESTS, part)


def release_requests(page):
    page.evaluate("releaseRequests()")


def shorten_timeouts(page):
    page.evaluate("timeoutSignal = () => AbortSignal.timeout(1000); undefined")
