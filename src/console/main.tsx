import { render } from "preact";

render(<h1>replywall</h1>, document.getElementById("app") as HTMLElement);
