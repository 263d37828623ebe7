// The handout's one control.

document.querySelector(".print").addEventListener("click", () => print());
