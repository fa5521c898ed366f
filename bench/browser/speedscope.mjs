// Times speedscope, opened on Left Heavy, which is the same picture as our first and its cheaper one.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { timed, withPage } from './session.mjs';

/** Runs in the page. A flame graph is there once it has both WebGL boxes and labels. */
function probe() {
  window.drawing = { gl: null, labels: 0 };
  const { drawArrays } = WebGLRenderingContext.prototype;
  WebGLRenderingContext.prototype.drawArrays = function (...args) {
    drawing.gl = this;
    return drawArrays.apply(this, args);
  };
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (...args) {
    drawing.labels++;
    return fillText.apply(this, args);
  };
}

async function firstPicture() {
  const start = await clock.nextEvent('change');
  window.drawing = { gl: null, labels: 0 };
  do await clock.frameEnd();
  while (!drawing.gl || drawing.labels === 0);
  const { gl } = drawing;
  const scriptEnd = performance.now();
  // Reading a pixel waits for the GPU's work.
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return { pictureMs: performance.now() - start, longestTaskMs: await clock.longestTask(start, scriptEnd - 1) };
}

export function timeSpeedscope(file) {
  const directory = join(dirname(createRequire(import.meta.url).resolve('speedscope/package.json')), 'dist/release');
  return withPage({ directory, hash: '#view=left-heavy', probe }, async (page, peakMegabytes) => {
    // Composited in software, its loading bar would take a whole core from it.
    await page.addStyleTag({ content: '* { animation: none !important }' });
    const timing = await timed(page, firstPicture, () => page.setInputFiles('input#file', file));
    return { ...timing, peakMb: await peakMegabytes() };
  });
}
