// Calls the C engine's entries by name. csrc/web/host.c is the other half.

// As in csrc/entries/entry.h.
const [INPUT, OPTION, TABLE, OUTPUT, SERIES] = [0, 1, 2, 3, 4];
const ARRAYS = [Float64Array, BigInt64Array, Uint8Array];
const PAGE_BYTES = 65536;

/** As in csrc/kine/batch.h and model.h. */
export const STATUS = { diverged: 1, stepLimit: 2, ofFeatures: 4, overshoots: 32 };
export const LAUNCH_FORM = { degrees: 1, components: 2 };
export const RTOL = 1e-9;

/** @typedef {{ name: string, role: number, type: number, optional: boolean }} Operand */

export class Engine {
  /** @param {string} base64 The module. */
  static async load(base64) {
    const letters = atob(base64);
    const bytes = new Uint8Array(letters.length); // Uint8Array.from takes many times as long
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    return new Engine((await WebAssembly.instantiate(bytes)).instance.exports);
  }

  /** @param {Record<string, any>} exports */
  constructor(exports) {
    this.host = exports;
    this.free = 0; // the first address that the call in hand has not used
    /** @type {Map<string, Operand[]>} */
    this.entries = new Map();
  }

  /**
   * Runs an entry for one element that has no series.
   * @param {string} entry
   * @param {Values} given
   * @returns {Numbers}
   */
  one(entry, given) {
    const columns = Object.entries(this.run(entry, given));
    return Object.fromEntries(columns.map(([name, column]) => [name, column[0]]));
  }

  /**
   * Runs an entry. An input is a number or an array, and all arrays have one length. Options and
   * tables that are left out are zero and empty, and names that the entry lacks are ignored.
   * @param {string} entry
   * @param {Values} given
   * @param {number} length Of each series.
   * @returns {Columns} Its outputs, and "status".
   */
  run(entry, given, length = 0) {
    const operands = this.open(entry);
    const inputs = operands.filter(({ role }) => role === INPUT).map(({ name }) => given[name]);
    const count = inputs.find((value) => typeof value === "object")?.length ?? 1;
    const outputs = operands.flatMap(({ name, role, type, optional }, index) => {
      if (role === OPTION) this.host.give_option(index, Number(given[name] ?? 0));
      if (role === TABLE) this.giveNumbers(index, given[name] ?? [], 8);
      if (role === INPUT) {
        const value = given[name] ?? (optional ? 0 : undefined);
        const isArray = typeof value === "object";
        if (value === undefined || (isArray && value.length !== count)) {
          throw new TypeError(`${entry} needs ${name}, as one number or ${count}.`);
        }
        this.giveNumbers(index, isArray ? value : [value], isArray ? 8 : 0);
      }
      if (role !== OUTPUT && role !== SERIES) return [];
      const [each, step] = [role === SERIES ? length : 1, ARRAYS[type].BYTES_PER_ELEMENT];
      const address = this.allocate(count * each * step);
      this.host.give_column(index, address, each * step, step, each);
      return [{ name, type, address, size: count * each }];
    });
    outputs.push({ name: "status", type: 2, address: this.allocate(count), size: count });
    this.host.run_entry(count, outputs[outputs.length - 1].address);
    return Object.fromEntries(
      outputs.map(({ name, type, address, size }) => {
        /** @type {ArrayLike<number | bigint>} */
        const found = new ARRAYS[type](this.buffer, address, size);
        return [name, Float64Array.from(found, Number)];
      }),
    );
  }

  /** @returns {ArrayBuffer} It is a new one whenever the memory has grown. */
  get buffer() {
    return this.host.memory.buffer;
  }

  /**
   * Starts a call, and lists its operands.
   * @param {string} entry
   */
  open(entry) {
    const { host } = this;
    this.free = host.__heap_base.value;
    const name = new TextEncoder().encode(`${entry}\0`);
    const address = this.allocate(name.length);
    new Uint8Array(this.buffer).set(name, address);
    const count = host.open_entry(address);
    if (count < 0) throw new TypeError(`The engine has no entry called ${entry}.`);
    const operands =
      this.entries.get(entry) ??
      Array.from({ length: count }, (_, index) => ({
        name: this.textAt(host.operand_name(index)),
        role: host.operand_role(index),
        type: host.operand_type(index),
        optional: Boolean(host.operand_is_optional(index)),
      }));
    this.entries.set(entry, operands);
    return operands;
  }

  /** @param {number} address */
  textAt(address) {
    const bytes = new Uint8Array(this.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @param {number} bytes */
  allocate(bytes) {
    const address = 16 * Math.ceil(this.free / 16);
    this.free = address + bytes;
    const lacking = this.free - this.buffer.byteLength;
    if (lacking > 0) this.host.memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return address;
  }

  /**
   * @param {number} index
   * @param {ArrayLike<number>} numbers
   * @param {number} stride In bytes; 0 gives every element the first number.
   */
  giveNumbers(index, numbers, stride) {
    const address = this.allocate(8 * numbers.length);
    new Float64Array(this.buffer, address, numbers.length).set(numbers);
    this.host.give_column(index, address, stride, 8, numbers.length);
  }
}
