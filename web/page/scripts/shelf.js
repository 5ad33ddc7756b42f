// Pieces of work of one kind, each stored by itself. A tab has one of them in hand.
/* global one, make, button, PREFIX, migrated, recalled, remember, keysUnder, whenChangedElsewhere */
/* exported Shelf */

/** @template {object} Piece */
class Shelf {
  /** The key of the piece in hand. */
  key = "";
  /** That piece as JSON, as this tab last read or wrote it. */
  seen = "";

  /**
   * @param {string} kind
   * @param {(piece: Piece) => string} nameOf It gives "" for a piece that holds no work.
   */
  constructor(kind, nameOf) {
    this.kind = kind;
    this.nameOf = nameOf;
    // Two tabs that have one piece in hand each keep their own version.
    whenChangedElsewhere((key) => key === this.key && this.seen && this.write(JSON.parse(this.seen)));
  }

  /** @returns {{ key: string, time: number, piece: Piece }[]} The latest first. */
  entries() {
    const entries = keysUnder(`${this.kind}/`).map((key) => ({ ...recalled(key, { time: 0, piece: /** @type {any} */ (null) }), key }));
    return entries.filter(({ piece }) => piece).sort((a, b) => b.time - a.time);
  }

  /** The piece that this tab had before it was reloaded, or else the one that any tab had last. */
  resume() {
    const key = (migrated.has(this.kind) ? null : this.tabKey()) ?? recalled(`in-hand/${this.kind}`, "");
    const entry = this.entries().find((entry) => entry.key === key);
    this.hold(entry?.key ?? this.newKey(), entry?.piece);
    return entry?.piece;
  }

  /**
   * Takes up a piece, and leaves the last one on the shelf.
   * @param {Piece} piece
   * @param {(other: Piece) => boolean} isSame Whether it takes another's place.
   */
  takeUp(piece, isSame = (other) => JSON.stringify(other) === JSON.stringify(piece)) {
    const same = this.entries().find((entry) => isSame(entry.piece));
    this.hold(same?.key ?? this.newKey(), same?.piece);
    this.keep(piece);
  }

  /**
   * Stores the piece in hand as it now is.
   * @param {Piece} piece
   */
  keep(piece) {
    this.write(piece);
    remember(`in-hand/${this.kind}`, this.seen ? this.key : null);
  }

  /** @param {Piece} piece */
  write(piece) {
    if (this.storedText() !== this.seen) this.hold(this.newKey());
    if (JSON.stringify(piece) !== this.seen) remember(this.key, this.nameOf(piece) ? { time: Date.now(), piece } : null);
    this.seen = this.storedText();
  }

  /**
   * Lists the pieces that are not in hand.
   * @param {HTMLElement} fold
   * @param {(piece: Piece) => unknown} open
   * @param {(piece: Piece) => string} detailOf
   */
  list(fold, open, detailOf = () => "") {
    const others = this.entries().filter(({ key }) => key !== this.key);
    const item = (/** @type {(typeof others)[0]} */ { key, time, piece }) => {
      const details = [detailOf(piece), new Date(time).toLocaleDateString()].filter(Boolean).join(", ");
      const remover = button("Remove", "plain remover", () => {
        const isRemoved = line.classList.toggle("removed");
        remember(key, isRemoved ? null : { time, piece });
        remover.textContent = isRemoved ? "Undo" : "Remove";
      });
      const line = make("li", "", [button(this.nameOf(piece), "plain", () => open(piece)), ` ${details} `, remover]);
      return line;
    };
    fold.hidden = !others.length;
    one("ul", fold).replaceChildren(...others.map(item));
  }

  storedText() {
    const { piece } = recalled(this.key, { piece: undefined });
    return JSON.stringify(piece) ?? "";
  }

  newKey() {
    return `${this.kind}/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  }

  /**
   * @param {string} key
   * @param {Piece} [piece]
   */
  hold(key, piece) {
    [this.key, this.seen] = [key, JSON.stringify(piece) ?? ""];
    this.tabKey(key);
  }

  /**
   * Gets or sets the key in this tab's own storage, which a browser may forbid.
   * @param {string} [key]
   */
  tabKey(key) {
    try {
      if (key) sessionStorage.setItem(PREFIX + this.kind, key);
      return sessionStorage.getItem(PREFIX + this.kind);
    } catch {
      return null;
    }
  }
}
