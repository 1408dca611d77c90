// What client.js makes of the OpenAPI document. Only `tsc` reads this; `make lint-page` writes the module "openapi".
import type { components, paths } from "openapi";

/** The server's forms by name, such as `Forms["Sheet"]`. */
export type Forms = components["schemas"];

export type Path = keyof paths;
export type Method = "get" | "post" | "put" | "delete";
export type PathWith<M extends Method> = { [P in Path]: paths[P][M] extends object ? P : never }[Path];

export interface Traits {
  /** The answer is a `File`, under the name that the server gives it. */
  file?: boolean;
  /** It takes as long as it takes, as a backup of years of photos does. */
  unhurried?: boolean;
}

/** One request, on its way to a laptop or to the phone's own engine. */
export interface Call extends Traits {
  /** The function in `api` that made it. A picture at an address that the server gave has none. */
  route?: unknown;
  parameters?: Record<string, unknown>;
  method: string;
  url: string;
  body?: unknown;
  /** Hears the share that has been sent, from 0 to 1. */
  onProgress?: (share: number) => void;
}

type Part<T, K extends PropertyKey> = K extends keyof T ? NonNullable<T[K]> : never;
type OrNothing<T> = [T] extends [never] ? unknown : T;
type Content<Operation, Type extends string> = Part<Part<Part<Operation, "requestBody">, "content">, Type>;

/** OpenAPI calls a file a string, and an object is sent as its JSON. Empty fields are left out. */
type Fields<Form> = { [Name in keyof Form]: Form[Name] | Blob | object | null };

type Sent<Operation, Json = Content<Operation, "application/json">> = [Json] extends [never]
  ? Upload<Content<Operation, "multipart/form-data" | "application/x-www-form-urlencoded">>
  : Operation extends { requestBody: object }
    ? { body: Json }
    : { body?: Json };
type Upload<Form> = [Form] extends [never] ? unknown : { form: Fields<Form> } & Pick<Call, "onProgress">;

type Given<Operation> = OrNothing<Part<Part<Operation, "parameters">, "path">> &
  OrNothing<Part<Part<Operation, "parameters">, "query">> &
  Sent<Operation>;

type Answer<Operation> = Operation extends { responses: { 200: { content: { "application/json": infer Json } } } }
  ? Json
  : null;

export type Caller<M extends Method, P extends Path, T extends Traits> = (
  ...given: object extends Given<paths[P][M]> ? [Given<paths[P][M]>?] : [Given<paths[P][M]>]
) => Promise<T extends { file: true } ? File : Answer<paths[P][M]>>;
