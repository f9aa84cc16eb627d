// Talking to the box.

const RETRY_MS = 1500;
const SILENCE_MS = 25000; // The box repeats itself every ten seconds.

// Calls `show` with each scene, and `lost` when the box cannot be reached.
export function follow(path, show, lost) {
  let source;
  let timer;

  function hangUp() {
    clearTimeout(timer);
    if (source) source.close();
  }

  // An EventSource never says why it failed, so ask whether this device has been shut out.
  async function retry() {
    hangUp();
    lost();
    timer = setTimeout(connect, RETRY_MS);
    const page = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    if (page && page.status === 403) location.reload();
  }

  function connect() {
    hangUp();
    source = new EventSource(path);
    timer = setTimeout(retry, SILENCE_MS);
    source.onerror = retry;
    source.onmessage = (message) => {
      clearTimeout(timer);
      timer = setTimeout(retry, SILENCE_MS);
      show(JSON.parse(message.data));
    };
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
  connect();
}

// Gives {reply, step} or {problem, status}. With a `step`, the box does nothing unless the game is still at it.
export async function post(path, body, step) {
  try {
    const headers = { "Content-Type": "application/json" };
    if (step) headers["If-Match"] = `"${step}"`;
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    if (!response.ok) return { problem: await response.text(), status: response.status };
    if (response.status === 204) return { reply: {} };
    return { reply: await response.json(), step: JSON.parse(response.headers.get("ETag")) };
  } catch (error) {
    return { problem: "The box cannot be reached. Is Talebox running?" };
  }
}
