// A worker's timers keep their pace in a hidden tab, where the page's own run once a second.
self.onmessage = (asked) => setTimeout(() => self.postMessage(null), asked.data);
