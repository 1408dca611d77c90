// Types for ui.js, since the libraries behind it are vendored without theirs. Only `tsc` reads this.

export type Markup = unknown;

export function html(strings: TemplateStringsArray, ...values: unknown[]): Markup;
export function render(markup: Markup, into: Element | null): void;
export function classes(...names: unknown[]): string;
export function useState<T>(first: T | (() => T)): [T, (next: T | ((before: T) => T)) => void];
export function useRef<T>(first: T): { current: T };
export function useRef<T>(): { current: T | undefined };
export function useEffect(effect: () => unknown, inputs?: unknown[]): void;
export function useLayoutEffect(effect: () => unknown, inputs?: unknown[]): void;
