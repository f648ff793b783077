// Two ways to reach the host. Each opens with `hello`, and calls `take` with every message, and `lose` at its end.

import data from "./data.js";

const BATCH = data.limits.bytes - 1;

function socket(hello, take, lose) {
  const link = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  link.onopen = () => link.send(hello);
  link.onmessage = (event) => take(JSON.parse(event.data));
  link.onclose = lose;
  return {
    send: (text) => link.send(text),
    backlog: () => link.bufferedAmount,
    close() {
      link.onopen = link.onmessage = link.onclose = null;
      link.close();
    },
  };
}

// One response that never ends. What the page sends goes in one request at a time, so it stays in order.
function requests(hello, take, lose) {
  const stop = new AbortController();
  const post = (url, body) => fetch(url, { method: "POST", body, signal: stop.signal });
  const failed = () => stop.signal.aborted || lose();
  const size = (lines) => new Blob(lines).size + lines.length;
  const waiting = [];
  let [url, posting] = [null, false];

  async function read() {
    const response = await post("/stream", hello);
    const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
    url = response.headers.get("Location");
    for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
      const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
      rest = lines.pop();
      for (const line of lines) if (!stop.signal.aborted) take(JSON.parse(line));
    }
  }

  async function write() {
    posting = true;
    while (waiting.length) {
      const batch = [waiting.shift()];
      while (waiting.length && size([...batch, waiting[0]]) <= BATCH) batch.push(waiting.shift());
      if (!(await post(url, batch.join("\n"))).ok) return failed();
    }
    posting = false;
  }

  read().then(failed, failed);
  return {
    send(text) {
      waiting.push(text);
      if (!posting) write().catch(failed);
    },
    backlog: () => waiting.reduce((sum, it) => sum + it.length, 0),
    close: () => stop.abort(),
  };
}

// The best first.
export const transports = "WebSocket" in window ? [socket, requests] : [requests];
