// The record in players' words. Every figure comes from the server.
import { counted } from "../lib/words.js";

export const leadWords = ({ players, leader, margin }) =>
  leader == null ? "Level on points" : `${players[leader]} leads by ${counted(margin, "point")}`;

export const debtWords = (players, { debtor, amount }) => `${players[debtor]} owes ${players[1 - debtor]} ${amount}`;

export const IN_DOUBT = "Who owes whom waits on a question";

export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));
