// Writes the API's types from openapi.json. The stock command would type an uploaded file as a string.

import { writeFileSync } from "node:fs";
import { URL } from "node:url";
import openapiTS, { astToString, COMMENT_HEADER } from "openapi-typescript";
import ts from "typescript";

const types = await openapiTS(new URL("openapi.json", import.meta.url), {
  defaultNonNullable: false, // A field with a default may be left out of a request.
  transform: ({ format }) =>
    format === "binary" ? ts.factory.createTypeReferenceNode("Blob") : undefined,
});
writeFileSync(new URL("src/api/schema.d.ts", import.meta.url), COMMENT_HEADER + astToString(types));
