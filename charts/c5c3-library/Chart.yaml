apiVersion: v2
name: c5c3-library
description: The templates that every c5c3 operator chart shares
type: library
version: 0.1.0
