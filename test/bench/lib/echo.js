// The baseline: a bare Express JSON echo.
import express from "express";

const server = express()
  .post("/", express.json(), (request, response) => response.json(request.body))
  .listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
