// The type of ART, which the function art in page.go writes ahead of the scripts.
declare const ART: {
  symbols: string;
  colours: number[][];
  trail: string;
  water: string;
  lost: string;
  speeds: number[];
  atlas: string;
};
