\echo Use "CREATE EXTENSION face_gaussian" to load this file. \quit

