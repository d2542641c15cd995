-- A library in format 2, of made-up papers. Every later release must open it, so never edit it.
PRAGMA auto_vacuum = FULL;
PRAGMA application_id = 1346650955;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE catalog (generation INTEGER NOT NULL, stamps BLOB NOT NULL, added BLOB NOT NULL DEFAULT x'', refreshed BLOB NOT NULL DEFAULT x'', corrected BLOB NOT NULL DEFAULT x'', sourced BLOB NOT NULL DEFAULT x'');
INSERT INTO "catalog" VALUES(7,X'00000000000000009B0B925BA12D0E5EF6920C2AEDB6D36D000000000000000054446209E8F26BB81A9B4BF071FE79A0',X'0000000000000000511B9A42A5CBDA41511B9A42A5CBDA41511B9A42A5CBDA41FB37C342A5CBDA416C0BE042A5CBDA41',X'',X'01000000',X'01000000020000000400000005000000');
CREATE TABLE fingerprints (record INTEGER PRIMARY KEY, digest INTEGER NOT NULL, keys BLOB NOT NULL, role TEXT NOT NULL DEFAULT '');
INSERT INTO "fingerprints" VALUES(1,2385120967764679261,X'BF52731C205986406D5F6B6485B2DA6AAC83776D2B7ADA7458EE388D','');
INSERT INTO "fingerprints" VALUES(2,-2389205027409217077,X'A447AF5A16FBBAAF','');
INSERT INTO "fingerprints" VALUES(3,-1105102628671891933,X'007C79C6','');
INSERT INTO "fingerprints" VALUES(4,6516542902407802171,X'6D5936FB','');
INSERT INTO "fingerprints" VALUES(5,-8701239439945190207,X'','correction');
INSERT INTO "fingerprints" VALUES(6,6166176283863522273,X'','key');
INSERT INTO "fingerprints" VALUES(7,256979693444875067,X'','key');
INSERT INTO "fingerprints" VALUES(8,-762152955902758972,X'4022F3DE','');
CREATE TABLE follows (name TEXT PRIMARY KEY, query TEXT NOT NULL, since REAL NOT NULL);
INSERT INTO "follows" VALUES('saucers','saucer',1.7982149234286015034e+09);
CREATE TABLE ids (id TEXT PRIMARY KEY, paper INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "ids" VALUES('5svha62v',1);
INSERT INTO "ids" VALUES('7h0a5vrh',2);
INSERT INTO "ids" VALUES('9bexbb1p',5);
INSERT INTO "ids" VALUES('agjs4717',3);
INSERT INTO "ids" VALUES('wbv93egj',4);
CREATE TABLE marks (
            paper INTEGER PRIMARY KEY, starred INTEGER NOT NULL, status TEXT NOT NULL,
            note TEXT NOT NULL, tags TEXT NOT NULL, status_time REAL NOT NULL, sequence INTEGER NOT NULL
        , seen_time REAL NOT NULL DEFAULT 0);
INSERT INTO "marks" VALUES(1,1,'unread','a note
été','["to cite"]',0.0,2,1.79821492312179064747e+09);
CREATE TABLE origins (paper INTEGER PRIMARY KEY, json TEXT NOT NULL);
INSERT INTO "origins" VALUES(1,'[{"record": 2385120967764679261, "starred": true, "status": "unread", "note": "a note\n\u00e9t\u00e9", "tags": ["to cite"], "attached": [], "paper": 0}]');
INSERT INTO "origins" VALUES(2,'[{"record": -2389205027409217077, "starred": false, "status": "unread", "note": "", "tags": [], "attached": [], "paper": 2}, {"record": -1105102628671891933, "starred": false, "status": "unread", "note": "", "tags": [], "attached": [], "paper": 3}]');
CREATE TABLE papers (number INTEGER PRIMARY KEY, id TEXT NOT NULL, merged_into INTEGER);
INSERT INTO "papers" VALUES(1,'5svha62v',NULL);
INSERT INTO "papers" VALUES(2,'7h0a5vrh',NULL);
INSERT INTO "papers" VALUES(3,'agjs4717',2);
INSERT INTO "papers" VALUES(4,'wbv93egj',NULL);
INSERT INTO "papers" VALUES(5,'9bexbb1p',NULL);
CREATE TABLE pins (digest INTEGER PRIMARY KEY, name TEXT NOT NULL, paper INTEGER NOT NULL);
INSERT INTO "pins" VALUES(-2389205027409217077,'7h0a5vrhxf0f38sb ',2);
INSERT INTO "pins" VALUES(-1105102628671891933,'agjs4717q52azz9y ',2);
CREATE TABLE records (number INTEGER PRIMARY KEY AUTOINCREMENT, json TEXT NOT NULL);
INSERT INTO "records" VALUES(1,'{"title":"Kettles That Whistle in Tune","authors":["Ada Quillfeather"],"abstract":"Made-up kettles are tuned to a scale, and a made-up choir of twelve of them is taught to sing rounds.","venue":"MOCK","year":2031,"doi":"10.5555/kettles","extra":{"shelf":"top"},"ratings":[6,8]}');
INSERT INTO "records" VALUES(2,'{"title":"Folding Napkins","authors":["Cleo Marzipan"],"year":2030}');
INSERT INTO "records" VALUES(3,'{"title":"Napkin Origami at Scale","authors":["Cleo Marzipan"],"year":2031}');
INSERT INTO "records" VALUES(4,'{"title":"My Own Ladles","authors":["Dov Pumpernickel"],"year":2029}');
INSERT INTO "records" VALUES(5,'{"year":2032,"role":"correction"}');
INSERT INTO "records" VALUES(6,'{"kept_for":"5svha62v","kept_key":"quillfeather2031kettles-5svha62v","role":"key"}');
INSERT INTO "records" VALUES(7,'{"kept_for":"7h0a5vrh","kept_key":"marzipan2030folding-7h0a5vrh","role":"key"}');
INSERT INTO "records" VALUES(8,'{"title":"Flying Saucers of the Kitchen","authors":["Esme Wobblethorpe"],"year":2031}');
CREATE TABLE revisions (
            paper INTEGER NOT NULL, stamp INTEGER NOT NULL, records BLOB NOT NULL,
            PRIMARY KEY (paper, stamp)
        ) WITHOUT ROWID;
INSERT INTO "revisions" VALUES(1,6777404660288457627,X'010000000500000006000000');
INSERT INTO "revisions" VALUES(2,7913870099949064950,X'020000000300000007000000');
INSERT INTO "revisions" VALUES(4,-5157761869819001772,X'04000000');
INSERT INTO "revisions" VALUES(5,-6883190790142846182,X'08000000');
CREATE TABLE sources (
            number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
            location TEXT NOT NULL, validators TEXT NOT NULL, updated REAL NOT NULL,
            papers BLOB NOT NULL, new_papers BLOB NOT NULL, records BLOB NOT NULL
        , mine INTEGER NOT NULL DEFAULT 0, members BLOB NOT NULL DEFAULT x'');
INSERT INTO "sources" VALUES(1,'listed','stream','"listed"','{}',1.79821492227540755265e+09,X'0100000002000000',X'',X'010000000200000003000000',0,X'0100000002000000');
INSERT INTO "sources" VALUES(2,'own','stream','"own"','{}',1.79821492291034245487e+09,X'04000000',X'',X'04000000',1,X'04000000');
INSERT INTO "sources" VALUES(3,'later','stream','"later"','{}',1.79821492343854761122e+09,X'05000000',X'',X'08000000',0,X'05000000');
CREATE INDEX marks_by_sequence ON marks (sequence);
CREATE INDEX attached_records ON fingerprints (role) WHERE role != '';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('records',8);
COMMIT;
