import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import type { AnalysisView } from '../../engine';
import { Button, Dialog, download, notifyError } from '../../ui';
import type { Walk } from '../walk';
import { text } from './messages';

const SVG = 'image/svg+xml';
/** Sharp enough for print. */
const PNG_WIDTH = 1200;

interface Props {
  walk: Walk;
  view: AnalysisView;
  flipped: boolean;
  onClose: () => void;
}

export function DiagramDialog({ walk, view, flipped, onClose }: Props): JSX.Element {
  const t = text();
  const [caption, setCaption] = useState(view.status);
  const svg = walk.analysis.diagram({ bottom: flipped ? 'black' : 'white', caption });
  const source = `data:${SVG},${encodeURIComponent(svg)}`;
  const name = view.board.game;
  const savePng = (): void => {
    toPng(source).then((png) => download(`${name}.png`, png, png.type), notifyError);
  };
  return (
    <Dialog title={t.diagram} onClose={onClose}>
      <img class="diagram-preview" src={source} alt={t.diagramOf(view.board.fen)} />
      <label class="field">
        {t.caption}
        <input value={caption} onInput={(event) => setCaption(event.currentTarget.value)} />
      </label>
      <div class="row answers">
        <Button kind="primary" icon="download" onClick={() => download(`${name}.svg`, svg, SVG)}>
          {t.saveAs('SVG')}
        </Button>
        <Button icon="download" onClick={savePng}>
          {t.saveAs('PNG')}
        </Button>
      </div>
    </Dialog>
  );
}

async function toPng(source: string): Promise<Blob> {
  const image = new Image();
  image.src = source;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_WIDTH, (PNG_WIDTH * image.height) / image.width);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
