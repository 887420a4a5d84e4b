import type { Shapes } from "../sdk/index.js";

declare global {
  /** The API's shapes, generated from openapi/openapi.json. */
  type Api = Shapes;
  type LogEvent = Api["Event"] | Api["HiddenEvent"];
  type Seat = { server: string; table: string; token: string };
  /** The seat of the world's spectator, the invitation for its users, and the `seq` at which its chat begins. */
  type Link = Seat & { id: string; spectator: string; code: string; invitation: string; after: number };
  /** Foundry's types lack these two methods. They are as version 13's source has them. */
  type ChatLogApi = {
    postOne(message: ChatMessage, options: { notify: boolean }): Promise<unknown>;
    processMessage(line: string): Promise<unknown>;
  };
  type DiceSoNice = { showForRoll(roll: Roll.Any, user: User, synchronize: boolean): Promise<boolean> };

  interface SettingConfig {
    "rollwright.link": Link | Record<never, never>;
    "rollwright.tokens": Record<string, string>;
  }

  interface FlagConfig {
    ChatMessage: { rollwright: { table: string; seq: number; hiddenDice: boolean } };
    User: { rollwright: { joined: string; tab: number; posted: { link: string; seq: number } } };
  }
}
