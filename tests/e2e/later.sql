-- What skepd-later adds to the schema.
CREATE TABLE added_first (id INTEGER PRIMARY KEY) STRICT;
CREATE TABLE added_second (id INTEGER PRIMARY KEY) STRICT;
