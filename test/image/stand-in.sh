#!/usr/bin/env bash
# Makes a stand-in for the Dockerfile's base, for a machine that reaches no image registry: Debian with conda-forge's Node.
# It needs root, buildah, debootstrap and micromamba. Its npm is offline, and installs from the cache that the build mounts.
set -euo pipefail
name=${1:?Usage: stand-in.sh IMAGE-NAME}

work=$(mktemp -d)
container=$(buildah from scratch)
trap 'buildah rm "$container" >/dev/null; rm -rf --one-file-system "$work"' EXIT
root=$work/root

debootstrap --variant=minbase bookworm "$root" >&2
# It is installed for the path that it will have in the image.
micromamba create --yes --quiet --override-channels -c conda-forge --always-copy \
  --prefix "$work/node" --relocate-prefix /usr/local nodejs=24 >&2
cp -a "$work"/node/{bin,lib} "$root/usr/local/"
printf 'offline=true\nregistry=%s\n' "$(npm config get registry)" >"$root/root/.npmrc"
chroot "$root" useradd --uid 1000 --create-home node
rm -rf "$root"/var/cache/apt/archives/*.deb "$root"/var/lib/apt/lists/*

buildah add --quiet "$container" "$root" / >/dev/null
buildah config --env PATH=/usr/local/bin:/usr/bin:/bin "$container"
buildah commit --quiet "$container" "$name"
