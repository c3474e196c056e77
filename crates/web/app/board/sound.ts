import { settings } from '../shell/settings';

let audio: AudioContext | undefined;

/** The knock of a piece on wood, after each of some delays in milliseconds. */
export function knock(delays: number[]): void {
  // A browser keeps a page silent until it has been touched.
  const wasTouched = 'userActivation' in navigator && navigator.userActivation.hasBeenActive;
  if (!settings.value.sound || !wasTouched) return;
  audio ??= new AudioContext();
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
