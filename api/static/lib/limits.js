// The server's limits under the server's names, so that the browser can point at the field that is over one.
export const MAX_NAME_LENGTH = 100;
export const MAX_NOTE_LENGTH = 500;
// For one hand.
export const MAX_POINTS = 10_000;
// For the games or the points of an opening balance.
export const MAX_CARRIED = 999_999_999;
