// Asking for the record, and asking again whenever anything that it is made of changes.
import { get } from "../lib/api.js";
import { useAnswer } from "../lib/requests.js";
import { useEvent } from "../lib/stream.js";
import { periodQuery } from "./period.js";

export function useKeptCurrent(url) {
  const answer = useAnswer(() => get(url), url);
  useEvent("sheet", answer.reload);
  useEvent("deleted", answer.reload);
  useEvent("record", answer.reload);
  return answer;
}

export const useHeadToHead = ([player, opponent], period) =>
  useKeptCurrent(`/ui/record?${periodQuery(period, { player, opponent })}`);

export const headToHeadAddress = (players) => `#/record/${players.map(encodeURIComponent).join("/")}`;
