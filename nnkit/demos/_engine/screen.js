// Shows the kernel's frames. screen.py joins this file with points.js and ahead.js.

const REST_MS = 500; // after this long without a frame, ask for a sharper one

function render({ model, el }) {
  const image = document.createElement("img");
  const status = document.createElement("div");
  const [width, height] = model.get("size");
  Object.assign(image.style, { width: `${width}px`, aspectRatio: `${width} / ${height}` });
  image.draggable = false;
  status.className = "nnkit-status";
  el.classList.add("nnkit-screen", "mathjax_ignore");
  el.append(image, status);

  let rest;
  const show = (frame) => {
    if (frame.image && image.src !== frame.image) image.src = frame.image;
    image.alt = status.textContent = frame.status;
    status.classList.toggle("nnkit-failed", frame.failed);
    clearTimeout(rest);
    if (devicePixelRatio > 1 && !frame.sharp && !frame.failed) {
      rest = setTimeout(() => model.send({ pixel_ratio: devicePixelRatio }), REST_MS);
    }
  };
  const ahead = new FramesAhead(model, el, show);
  model.on("change:frame", () => ahead.receive(model.get("frame")));
  show(model.get("frame"));
  if (model.get("board").limits) editPoints(model, image);
  return () => {
    clearTimeout(rest);
    ahead.stop();
  };
}

export default { render };
