import { settings } from '../shell/settings';

let audio: AudioContext | undefined;

// A browser lets sound start only within a tap or a key, and iOS suspends it after each interruption.
for (const type of ['click', 'touchend', 'keydown'])
  addEventListener(type, wake, { capture: true });

function wake(): void {
  if (!settings.value.sound || typeof AudioContext === 'undefined') return;
  audio ??= new AudioContext();
  if (audio.state !== 'running') audio.resume().catch(() => undefined);
}

/** The knock of a piece on wood, after each of some delays in milliseconds. */
export function knock(delays: number[]): void {
  if (!settings.value.sound || !audio) return;
  for (const [index, delay] of delays.entries()) {
    const start = audio.currentTime + delay / 1000;
    const end = start + 0.07;
    const pitch = 420 + 40 * index;
    const tone = new OscillatorNode(audio, { type: 'triangle' });
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch / 3, end);
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
