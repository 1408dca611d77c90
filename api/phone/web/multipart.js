// A form as the bytes that a browser would send. WebKit's own `Request` cannot always read back a form's files.

const quoted = (text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;

/** A blob whose type is the request's Content-Type. */
export function multipart(form) {
  const boundary = crypto.randomUUID();
  const parts = [...form].flatMap(([name, value]) => {
    const asFile =
      value instanceof File
        ? `; filename=${quoted(value.name)}\r\nContent-Type: ${value.type || "application/octet-stream"}`
        : "";
    return [`--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}${asFile}\r\n\r\n`, value, "\r\n"];
  });
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}
