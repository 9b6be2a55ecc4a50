-- A lending library for H2: bulk inserts, indexes, joins, windows, recursion and a rollback.
CREATE TABLE author (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL, born DATE);
CREATE TABLE book (id INT PRIMARY KEY, author INT REFERENCES author, title VARCHAR(60), price DECIMAL(8, 2),
  sequel_of INT);
CREATE TABLE loan (id INT PRIMARY KEY, book INT REFERENCES book, reader INT, taken DATE, days INT CHECK (days > 0));

INSERT INTO author SELECT X, 'Author ' || X, DATEADD(DAY, X * 97, DATE '1900-01-01') FROM SYSTEM_RANGE(1, 200);
INSERT INTO book SELECT X, MOD(X * X, 200) + 1, 'Volume ' || RAWTOHEX(CAST(X * 7919 AS VARCHAR)),
  MOD(X * 131, 5000) / 100.0, NULLIF(X / 3, 0) FROM SYSTEM_RANGE(1, 2000);
INSERT INTO loan SELECT X, MOD(X * 7907, 2000) + 1, MOD(X * 31, 499), DATEADD(DAY, MOD(X * 13, 730), DATE '2020-01-01'),
  MOD(X * 17, 40) + 1 FROM SYSTEM_RANGE(1, 15000);
CREATE INDEX by_reader ON loan (reader, taken);
CREATE INDEX by_prequel ON book (sequel_of);

SELECT a.name, COUNT(*), SUM(b.price), ROUND(STDDEV_POP(l.days), 4)
  FROM loan l JOIN book b ON b.id = l.book JOIN author a ON a.id = b.author
  GROUP BY a.name ORDER BY 2 DESC, 1 LIMIT 8;
SELECT YEAR(taken) y, QUARTER(taken) q, COUNT(DISTINCT reader), MEDIAN(days) FROM loan GROUP BY y, q ORDER BY y, q;
SELECT reader, taken, SUM(days) OVER (PARTITION BY reader ORDER BY taken, id) total
  FROM loan WHERE reader < 100 ORDER BY total DESC, reader LIMIT 5;
WITH RECURSIVE series(id, depth) AS (
  SELECT 1, 0 UNION ALL SELECT b.id, depth + 1 FROM series s JOIN book b ON b.sequel_of = s.id)
  SELECT depth, COUNT(*) FROM series GROUP BY depth ORDER BY depth;
SELECT JSON_OBJECT('id': id, 'title': title) FROM book WHERE REGEXP_LIKE(title, '(0037){3}') ORDER BY id LIMIT 3;

SET AUTOCOMMIT OFF;
UPDATE loan SET days = days + 7 WHERE book IN (SELECT id FROM book WHERE price > 40);
DELETE FROM loan WHERE MOD(reader, 5) = 0;
SELECT COUNT(*), SUM(days) FROM loan;
ROLLBACK;
SELECT COUNT(*), SUM(days) FROM loan;
