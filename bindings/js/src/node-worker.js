import { parentPort } from "node:worker_threads";
import { serve } from "./serve.js";

parentPort?.on("message", (order) => serve(order, (report) => parentPort?.postMessage(report)));
