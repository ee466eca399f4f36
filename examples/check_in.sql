-- The tables of check_in.py, whose role is front_desk. Each tenant sees only its own rows.
SELECT face_create_gallery('members');
ALTER TABLE members
  ADD tenant integer NOT NULL, ALTER tenant SET DEFAULT current_setting('app.tenant')::integer,
  DROP CONSTRAINT members_person_digest_key, ADD UNIQUE (tenant, person, digest),
  ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_tenant ON members USING (tenant = current_setting('app.tenant')::integer);

CREATE TABLE visits (
  tenant integer NOT NULL DEFAULT current_setting('app.tenant')::integer,
  person text NOT NULL,
  arrived timestamptz NOT NULL DEFAULT now()
);
ALTER TABLE visits ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_tenant ON visits USING (tenant = current_setting('app.tenant')::integer);

CREATE ROLE front_desk LOGIN;
GRANT SELECT, INSERT, DELETE ON members, visits TO front_desk;
