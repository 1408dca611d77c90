// The rules by which this device scores a hand outside any game.
import { recall, remember } from "./remember.js";

const KEY = "rules alone";

export const ownRules = () => recall(KEY, { preset: "standard" });
export const setOwnRules = (rules) => remember(KEY, rules);
