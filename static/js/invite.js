// <soldle-invite>: buttons that share or copy its link. Without a script, the link stands alone.
import { copy, share } from "./clipboard.js";

class Invite extends HTMLElement {
  connectedCallback() {
    const link = this.querySelector("a");
    const copyLink = () => copy(link.href, this, link);
    this.querySelector(".actions").hidden = false;
    this.querySelector("[name=share]").hidden = !navigator.share;
    this.querySelector("[name=share]").onclick = () => share({ url: link.href }, copyLink);
    this.querySelector("[name=copy]").onclick = copyLink;
  }
}

customElements.define("soldle-invite", Invite);
