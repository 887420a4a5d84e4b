// Events with `data` typed by `type`: one type guard, then a switch.

import { isKnown, type LogEvent } from "rollwright";

export function describe(event: LogEvent): string {
  // It is false for a hidden event, and for a type that is newer than the client.
  if (!isKnown(event)) return event.type;
  switch (event.type) {
    case "table.created":
      return `${event.data.member.name} opens ${event.data.table.name}`;
    case "d10.check":
      return `A check of ${event.data.result.dice.length} dice`;
    case "d10.extended_action.created":
      // If a private action's event is revealed, the action itself stays hidden.
      return `Work on ${event.data.action?.name ?? "something secret"}`;
    default:
      return event.type;
  }
}
