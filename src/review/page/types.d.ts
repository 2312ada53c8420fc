// The data that src/review/page.c puts in the page.

interface Frame { tick: number; pictures: string[] }

interface Finding {
  kind: string; title: string; text: string;
  tick: number; film_time: number; world_time: number; from: number; to: number;
  severity: number;
  frames: Frame[];
}

interface Side {
  label: string;
  caveat: string | null;
  summary: Record<string, number | null>;
  unavailable: Record<string, string>;
  spectrum: { hertz: number[]; share: number[] } | null;
  findings: Finding[];
  finding_count: number;
  subject_map: number[][] | null;
  target_map: number[][] | null;
}

interface Figure { name: string; group: string; label: string; unit: string; stat: string | null }

// One tick's value, or the minimum and maximum over several ticks.
type Reading = number | [number, number] | null;

interface Plot { title: string; unit: string; extra: boolean; lines: { name: string; label: string }[] }

interface Review {
  title: string;
  aspect: number;
  figures: Figure[];
  sides: Side[];
  limits: { holds: boolean; text: string }[];
  curves: {
    plots: Plot[];
    tick: number[]; film_time: number[]; world_time: number[];
    sides: Record<string, Reading[]>[];
  };
}
