import { clamp } from '../../render/canvas.js';
import type { Anchor } from '../../state/card-state.js';
import { px } from '../css.js';

const POINTER_GAP = 16;
const WINDOW_MARGIN = 8;
const LEAST_HEIGHT = 260;

/** Puts a card beside its anchor. In a window too narrow for that, it goes above or below, so the anchor stays in sight. */
export function placeCard(card: HTMLElement, { clientX, clientY }: Anchor): void {
  const farthestLeft = document.documentElement.clientWidth - card.offsetWidth - WINDOW_MARGIN;
  const rightOfAnchor = clientX + POINTER_GAP;
  const left = rightOfAnchor <= farthestLeft ? rightOfAnchor : clientX - POINTER_GAP - card.offsetWidth;
  const beside = left >= WINDOW_MARGIN;
  const above = !beside && clientY > innerHeight / 2;
  const room = (above ? clientY : innerHeight - clientY) - POINTER_GAP - WINDOW_MARGIN;
  card.style.maxHeight = beside ? '' : px(Math.max(LEAST_HEIGHT, room));
  const height = card.offsetHeight;
  const top = above ? clientY - POINTER_GAP - height : clientY + POINTER_GAP;
  const place = [
    clamp(left, WINDOW_MARGIN, farthestLeft),
    clamp(top, WINDOW_MARGIN, innerHeight - height - WINDOW_MARGIN),
  ];
  // Moving it this way needs no layout or paint.
  card.style.translate = place.map((length) => px(Math.round(length))).join(' ');
}
