import board from "../../../text/en/board.json";
import game from "../../../text/en/game.json";
import lobby from "../../../text/en/lobby.json";
import records from "../../../text/en/records.json";
import settings from "../../../text/en/settings.json";
import together from "../../../text/en/together.json";

export const ENGLISH = { ...board, ...game, ...lobby, ...records, ...settings, ...together };
