// The server's results in players' words.
const KINDS = {
  knock: "Knock",
  gin: "Gin",
  big_gin: "Big gin",
  undercut: "Undercut",
  tie: "Tie",
  dead: "Dead hand",
  override: "Agreed",
};
export const UNNAMED = { knocker: "Knocker", defender: "Defender" };

export const kindName = (kind) => KINDS[kind];

export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** What to call each side: the players' names once it is known who knocked. */
export const sideNames = (players, knockedBy) =>
  players && knockedBy != null ? { knocker: players[knockedBy], defender: players[1 - knockedBy] } : UNNAMED;

/** "Ann scores 18". `names` is indexed by whatever `winner` holds: a side, or a player's number. */
export const whoScores = ({ winner, points }, names) =>
  winner == null ? "Nobody scores" : `${names[winner]} scores ${points}`;

export const when = (time) =>
  new Date(time).toLocaleString([], {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

const variants = (rules) =>
  [
    rules.knock_limit === 0 && "Straight gin",
    rules.oklahoma && "Oklahoma",
    rules.hollywood && "Hollywood",
    rules.two_hands && "Two hands",
    rules.match_games > 1 && `Match of ${rules.match_games} wins`,
    rules.jokers > 0 && counted(rules.jokers, "joker"),
  ].filter(Boolean);

/** The preset and the variants in play, as "Standard · Oklahoma". */
export const rulesName = (rules) => [capitalised(rules.preset), ...variants(rules)].join(" · ");

/** Short enough for a phone's title bar, as "Oklahoma to 150". */
export const gameName = (rules) => `${variants({ ...rules, match_games: 1 })[0] ?? "Gin Rummy"} to ${rules.target}`;

/** "hand 3". The other phone can delete a hand while this one has it open. */
export const handName = ({ number }) => (number === null ? "a deleted hand" : `hand ${number}`);
