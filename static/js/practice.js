// What a practice game adds to the game's page.

// The address that dealt this game would deal another once it is over. With the game's own, a
// reload or Back finds it again. Without a script, the first guess redirects there.
history.replaceState(null, "", document.querySelector("soldle-game").getAttribute("src"));

// Close the "Give up" question when the player plays on, since it covers some tiles.
function keepPlaying() {
  document.querySelector("#give-up details")?.removeAttribute("open");
}

document.addEventListener("soldle-key", keepPlaying);
document.addEventListener("focusin", ({ target }) => {
  if (target.id === "guess") keepPlaying();
});
