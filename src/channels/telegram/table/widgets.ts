// A widget is a program that runs in the reader's chat, and the data that it is given to show.
import { caption } from "./objects.js";
import { each, type Rule, type Shape } from "./rules.js";

const MAX_HTML = 32_768;

export const WIDGET_DATA: Rule = { is: "text", json: true };
export const widgetData = each(WIDGET_DATA, "public_data chat_data");

export const widget: Shape = {
  ...caption,
  // A script can put together any text or address, so no reading of the code can clear it.
  html: { is: "text", format: "html", max: MAX_HTML, holds: "widget" },
  ...widgetData,
};

/** The call names a widget made earlier and carries none of its code, as with a copy. */
export const sharedWidget: Shape = { ...caption, widget_id: { is: "origin" }, chat_data: WIDGET_DATA };
