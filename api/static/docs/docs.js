// Left to itself, Swagger UI would ask a validator on the internet about the schema.
window.SwaggerUIBundle({ url: "/openapi.json", dom_id: "#docs", validatorUrl: null });
