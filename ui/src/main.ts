import { mount } from "svelte";
import App from "./shell/App.svelte";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/scrollbars.css";
import "./styles/classes.css";

mount(App, { target: document.body });
