import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { createRoutes } from "../../src/server/routes/index.js";
import { BAD, review } from "../support/drafts.js";
import { testService } from "../support/service.js";

test("the document has every route, and real requests and answers fit its schemas", async () => {
  const service = await testService();
  const document = await (await fetch(`${service.url}/openapi.json`)).json();
  const operations = Object.values(document.paths).flatMap(Object.values);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(
    createRoutes({ gate: service.gate }).length,
  );

  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const fits = ({ content }, value) =>
    ajv.validate({ ...content["application/json"].schema, components: document.components }, value);
  for (const { responses } of operations) {
    // Compiling fails on a reference that leads nowhere.
    for (const response of Object.values(responses))
      if (response.content["application/json"]) expect(fits(response, 5)).toBe(false);
  }

  const { requestBody, responses } = document.paths["/v1/drafts"].post;
  const request = review("r1", BAD, { source: "Скидку!", subject: { rating: 2 } });
  expect([fits(requestBody, request), fits(requestBody, { ...request, channel: "avito" })]).toEqual([true, false]);
  expect(fits(responses[201], await service.agent.submit(request))).toBe(true);
  expect(fits(document.paths["/v1/check"].post.responses[200], await service.agent.check(request))).toBe(true);
  expect(fits(document.paths["/v1/me"].get.responses[200], await service.agent.me())).toBe(true);
});

test("patterns keep to what other languages can compile, and a target's usual keys are listed", async () => {
  const service = await testService();
  const patterns = [];
  const document = JSON.parse(await (await fetch(`${service.url}/openapi.json`)).text(), (key, value) => {
    if (key === "pattern") patterns.push(value);
    return value;
  });
  expect(patterns.length).toBeGreaterThan(5);
  expect(patterns.filter((pattern) => /\\[pPu]\{|\(\?<\w/.test(pattern))).toEqual([]);
  const { target } = document.paths["/v1/drafts"].post.requestBody.content["application/json"].schema.properties;
  expect(Object.keys(target.properties)).toEqual(["reviewId", "questionId", "chatId"]);
  for (const id of ["a\u0000", "a\n", "a\u0085"])
    await expect(service.agent.submit(review(id, "Спасибо!"))).rejects.toMatchObject({ status: 400 });
});
