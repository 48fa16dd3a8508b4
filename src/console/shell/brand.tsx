import type { JSX } from "preact";
import icon from "../icon.svg";

export function Brand(): JSX.Element {
  return (
    <span class="brand">
      <img src={icon} alt="" width={24} height={24} />
      replywall
    </span>
  );
}
