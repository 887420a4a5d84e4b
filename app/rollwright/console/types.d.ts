import type { Shapes } from "rollwright";

declare global {
  /** The API's shapes, generated from openapi/openapi.json. */
  type Api = Shapes;
  type OperationId = import("rollwright").OperationId;
  /** The ids in an operation's path, its query and its body, as one object. */
  type Fields<Id extends OperationId> = import("rollwright").Fields<Id>;
  type Answer<Id extends OperationId> = import("rollwright").Answer<Id>;
  type Child = import("preact").ComponentChildren;
  type Session = import("./table/session.js").Session;
  type Press = import("./core/press.js").Press;
  type Task<Result = unknown> = import("./core/task.js").Task<Result>;
  type Form<Values> = import("./core/hooks.js").Form<Values>;
  type Bound<Value> = { value: Value; onChange: (value: Value) => void; disabled?: boolean };
  type Query<T> = { answer?: T; failure?: import("./core/http.js").Failure; stale: boolean };
  type LogEvent = Api["Event"] | Api["HiddenEvent"];
}
