import { serve } from "./serve.js";

onmessage = ({ data }) => serve(data, (report) => postMessage(report));
