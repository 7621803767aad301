-- A store as format 1 writes it. Every later release must open it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE runs (
    job TEXT NOT NULL, repeat INTEGER NOT NULL, checksum INTEGER NOT NULL,
    scores TEXT NOT NULL, note TEXT NOT NULL, labels BLOB NOT NULL, PRIMARY KEY (job, repeat)
);
INSERT INTO "runs" VALUES('a job',0,2128721156,'{"sse:0": 1.5}','',X'010001FF');
COMMIT;
