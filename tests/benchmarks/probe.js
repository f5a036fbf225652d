// Stopwatches that run inside a measured page. Times are in seconds. "Paint" is the end of a
// frame's style, layout and paint on the main thread: rasterising and the display come later.
(() => {
  const now = () => performance.now() / 1000;

  /** Resolve to when the next frame's rendering began and ended. */
  const nextPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const began = now();
        scheduler.postTask(() => resolve([began, now()]), { priority: "user-blocking" });
      }),
    );

  /** Resolve once `root` has changed and is not busy. */
  const answered = (root) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (root.closest("[aria-busy=true]")) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(root, { subtree: true, childList: true, attributes: true });
    });

  /** Resolve to the time from navigation to the first paint that follows loading and `ready()`. */
  async function usable(ready) {
    await new Promise((resolve) => addEventListener("load", resolve));
    while (!ready()) await new Promise(requestAnimationFrame);
    return (await nextPaint())[1];
  }

  /** Time the next event of a type, from the browser's stamp on it to the paint of its answer. */
  async function response(root, type) {
    const event = await new Promise((resolve) =>
      addEventListener(type, resolve, { capture: true, once: true }),
    );
    const [input, heard] = [event.timeStamp / 1000, now()];
    let late = false;
    requestAnimationFrame(() => {
      late = true;
    });
    await answered(root);
    const [answer, prompt] = [now() - heard, !late];
    // After a click, the browser would otherwise lay the page out between the two stopwatches.
    root.getBoundingClientRect();
    const layout = now() - heard - answer;
    const [began, ended] = await nextPaint();
    return { paint: ended - input, answer, rendering: layout + ended - began, prompt };
  }

  /** Move a lab's first slider as soon as it listens, and resolve to when the answer is painted. */
  async function firstAnswer() {
    await customElements.whenDefined("gd-lab");
    const lab = document.querySelector("gd-lab");
    const slider = lab.querySelector("[type=range]");
    slider.stepDown(10);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await answered(lab);
    const complaint = lab.querySelector(":scope > [role=alert]").textContent;
    if (complaint) throw new Error(complaint);
    return (await nextPaint())[1];
  }

  /** Call `act` after each of `count` frames, and resolve to the times between them. */
  async function frames(count, act) {
    const starts = [];
    for (let frame = 0; frame <= count; frame++) {
      starts.push((await nextPaint())[0]);
      act(frame);
    }
    return starts.slice(1).map((start, i) => start - starts[i]);
  }

  /** Note every main-thread task over 50 ms, and every report of progress, from now on. */
  function record() {
    const notes = { tasks: [], reports: 0 };
    new PerformanceObserver((list) => {
      notes.tasks.push(...list.getEntries().map((task) => task.duration / 1000));
    }).observe({ type: "longtask" });
    const bar = document.querySelector("gd-lab progress");
    new MutationObserver(() => {
      if (bar.value > 0) notes.reports++;
    }).observe(bar, { attributes: true });
    return notes;
  }

  window.probe = { answered, frames, usable, response, firstAnswer, record };
})();
