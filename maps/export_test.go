package maps

var EmbeddedIn = embeddedIn
