// A spreadsheet for Rhino: it parses formulas into closures, recalculates after edits, and prints JSON.
const ROWS = 120;
const COLUMNS = 'ABCDEF'.split('');
const OPERATORS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};
const FUNCTIONS = {
  SUM: (values) => values.reduce(OPERATORS['+'], 0),
  MAX: (values) => Math.max.apply(null, values),
  MEDIAN: (values) => values.sort(OPERATORS['-'])[values.length >> 1],
};

function range(first, last) {
  const names = [];
  for (let row = Number(first.slice(1)); row <= Number(last.slice(1)); row++) names.push(first[0] + row);
  return names;
}

function parse(formula) {
  const tokens = formula.match(/[A-Z]+\d*|\d+(?:\.\d+)?|\S/g);

  function chain(symbols, operand) {
    let left = operand();
    while (tokens.length > 0 && symbols.includes(tokens[0])) {
      left = combine(OPERATORS[tokens.shift()], left, operand());
    }
    return left;
  }
  const combine = (operator, left, right) => (sheet) => operator(left(sheet), right(sheet));
  const sum = () => chain('+-', () => chain('*/%', atom));

  function atom() {
    const token = tokens.shift();
    if (token in FUNCTIONS) {
      let call = tokens.splice(0, 5); // ( FIRST : LAST )
      let names = range(call[1], call[3]);
      return (sheet) => FUNCTIONS[token](names.map((name) => sheet.get(name)));
    }
    if (token === '(') {
      let inner = sum();
      tokens.shift();
      return inner;
    }
    return /^\d/.test(token) ? () => Number(token) : (sheet) => sheet.get(token);
  }
  return sum();
}

function Sheet() {
  this.formulas = new Map();
  this.values = {};
}
Sheet.prototype.set = function (name, formula) {
  this.formulas.set(name, parse(formula));
  this.values = {};
};
Sheet.prototype.get = function (name) {
  if (this.values[name] === null) throw new RangeError('a cycle through ' + name);
  if (!(name in this.values)) {
    this.values[name] = null;
    this.values[name] = this.formulas.get(name)(this);
  }
  return this.values[name];
};

const sheet = new Sheet();
for (let row = 1; row <= ROWS; row++) {
  let window = (column) => column + Math.max(1, row - 9) + ':' + column + row;
  sheet.set('A' + row, String((row * 7919) % 101));
  sheet.set('B' + row, '(A' + row + ' * 31 + 7) % 17 / 4');
  sheet.set('C' + row, 'SUM(' + window('B') + ') - A' + row);
  sheet.set('D' + row, 'MAX(' + window('C') + ') * 1.5');
  sheet.set('E' + row, 'MEDIAN(' + window('D') + ')');
  sheet.set('F' + row, 'SUM(' + window('E') + ') / 3');
}
for (let edit = 1; edit <= 60; edit++) {
  sheet.set('A' + (((edit * 37) % ROWS) + 1), edit + ' * 2.25');
  let totals = COLUMNS.map((column) => parse('SUM(' + column + '1:' + column + ROWS + ')')(sheet));
  if (edit % 10 === 0) print(JSON.stringify({ edit: edit, totals: totals }));
}
sheet.set('A1', 'F3');
try {
  sheet.get('F5');
} catch (error) {
  print(error.name + ': ' + error.message);
}
print(new java.math.BigInteger('2').pow(200), new java.util.TreeSet(['pear', 'fig', 'apple']));
