// How cards are written and spoken. What they are worth is the server's business.
export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."SHCD"];
export const JOKER = "JK";
// Only for choosing what to offer next. How many cards may be held is for the server to say.
export const USUAL_HAND = 10;

const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
export const SUIT_NAMES = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };

export const isRed = (card) => /[HD]$/.test(card);

export const rankLabel = (rank) => (rank === "T" ? "10" : rank);

const SIGNS = { S: "♠", H: "♥", C: "♣", D: "♦" };

/** "TH" as it is printed. */
export const printed = (card) => rankLabel(card[0]) + SIGNS[card[1]];

/** "TH" as a screen reader should say it. */
export const spoken = (card) =>
  card === JOKER ? "joker" : `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

const place = (card) => (card === JOKER ? Infinity : RANKS.indexOf(card[0]) * 4 + SUITS.indexOf(card[1]));

export const byRank = (one, other) => (one === other ? 0 : place(one) - place(other));
