// Left to itself, Swagger UI would ask a validator on the internet about the schema.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#docs", validatorUrl: null });
