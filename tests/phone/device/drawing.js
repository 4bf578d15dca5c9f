// The system's part of a scene, as SVG with a hole for the app.
import { escapeXml } from '../session/xml.js';
import { centreOf } from './geometry.js';

const LINE = 20;
const CHARACTER_WIDTH = 8.5;

function box({ x, y, width, height }, fill, { radius = 0, inset = 0 } = {}) {
  const size = `width="${width - 2 * inset}" height="${height - 2 * inset}"`;
  return `<rect x="${x + inset}" y="${y + inset}" ${size} rx="${radius}" fill="${fill}"/>`;
}

/** Centred, and wrapped to the rectangle's width. */
function words(text, rect, fill) {
  const { x, y } = centreOf(rect);
  const lines = text.match(new RegExp(`\\S.{0,${Math.floor(rect.width / CHARACTER_WIDTH)}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  const top = y + 5 - ((lines.length - 1) * LINE) / 2;
  return lines.map(
    (line, index) => `<text x="${x}" y="${top + index * LINE}" fill="${fill}">${escapeXml(line)}</text>`,
  );
}

function launcher({ rect, buttons }) {
  const icon = ({ text, rect: cell }) => [
    box({ x: centreOf(cell).x - 28, y: cell.y + 6, width: 56, height: 56 }, '#e8a33d', { radius: 14 }),
    words(text, { ...cell, y: cell.y + 64, height: 30 }, '#fff'),
  ];
  return [box(rect, '#2b4a6f'), buttons.map(icon)];
}

function keyboard({ rect, buttons }) {
  const key = ({ text, rect: cell, isAction }) => [
    box(cell, isAction ? '#a8c7fa' : '#fff', { radius: 6, inset: 3 }),
    words(text, cell, '#111'),
  ];
  return [box(rect, '#d3d6dc'), buttons.map(key)];
}

function prompt({ rect, title, titleRect, buttons }, { screen }) {
  const button = ({ text, rect: cell }) => [
    box(cell, '#dbe6fb', { radius: 8, inset: 4 }),
    words(text, cell, '#0b57d0'),
  ];
  return [
    box(screen, '#0007'),
    box(rect, '#f6f6f8', { radius: 18 }),
    words(title, titleRect, '#111'),
    buttons.map(button),
  ];
}

function statusBar({ rect, time, clock, battery }, ink) {
  return rect.height ? [words(time, clock, ink), box(battery, ink, { radius: 3 })] : [];
}

function navigationBar({ rect, buttons }, ink) {
  const { x, y } = centreOf(rect);
  if (buttons.length === 0) return box({ x: x - 67, y: y - 2, width: 134, height: 5 }, ink, { radius: 3 });
  return buttons.map((button, index) => words(['◀', '●', '■'][index], button.rect, ink));
}

export function drawSystem(scene) {
  const { frame } = scene;
  const { width, height } = frame.screen;
  const ink = scene.isDark || scene.launcher ? '#fff' : '#222';
  const shapes = [
    scene.launcher ? launcher(scene.launcher) : [],
    scene.keyboard ? keyboard(scene.keyboard) : [],
    scene.prompt ? prompt(scene.prompt, frame) : [],
    statusBar(scene.statusBar, ink),
    navigationBar(scene.navigationBar, ink),
  ];
  const style = 'font-family="sans-serif" font-size="14" text-anchor="middle"';
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ${style}>${shapes.flat(Infinity).join('')}</svg>`;
}
