import { render } from "preact";

render(<h1>Skep</h1>, document.body);
